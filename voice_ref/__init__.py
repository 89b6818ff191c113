"""A hands-free referee for Not Under My Roof."""

import os

# onnxruntime stores an identifier and reports to its makers, unless this is set before its import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

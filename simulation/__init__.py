"""Synthetic players and homes, which tests, benchmarks and training share."""

import os

import voice_ref  # noqa: F401 (it switches off onnxruntime's telemetry)

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

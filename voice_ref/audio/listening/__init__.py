"""From a stream of sound to utterances: echo, endpointer, decoding and merger."""

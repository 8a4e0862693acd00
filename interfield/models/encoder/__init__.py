"""The sentence encoder, and the vectors of papers and queries that it makes."""

import os

# onnxruntime and the Hugging Face client report their use to their makers unless these are set. Each reads
# its variable once, when it is imported, and only the modules of this package import them.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

"""The one network of all languages, at run time: a folder of data, run by ONNX Runtime."""

import os

# Otherwise ONNX Runtime, once imported, starts a thread that reports to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

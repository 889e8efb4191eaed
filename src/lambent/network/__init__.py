"""The one network of all languages, at run time: a folder of data, run by ONNX Runtime."""

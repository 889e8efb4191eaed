"""Training and export of networks. No other package imports PyTorch."""

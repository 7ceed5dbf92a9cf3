"""Tuning a language model with LoRA, and measuring what that changed."""

"""Chats and preference pairs to fine-tune language models on."""

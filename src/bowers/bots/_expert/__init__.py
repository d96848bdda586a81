"""The expert, which searches imagined deals."""

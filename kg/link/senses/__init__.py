"""Which of several entities a name stands for in each paper."""

"""Records of one paper become one paper. The result depends on the set of records alone."""

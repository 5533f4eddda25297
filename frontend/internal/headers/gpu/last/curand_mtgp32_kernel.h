/* Clang includes this header of cuRAND's, which need not be installed. */

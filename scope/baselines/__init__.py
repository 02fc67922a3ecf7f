"""The scope models of Andrew and MacCartney (2004) and of Higgins and Sadock (2003)."""

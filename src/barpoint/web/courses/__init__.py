"""The courses of the Learn page. Each is data in a module of its own, named in `catalogue`."""

"""Makes a scenario from the map and seed files of njudge, the judge that email players know."""

"""Ruby, with the templates and the conventions of Rails and Sinatra."""

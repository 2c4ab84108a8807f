"""The front end of JavaScript and TypeScript, which import each other and so are one language."""

# Twig, by itself and under Symfony and Slim.
version: 1

attributes:
  - {names: "Twig.Request.{query,request,headers,cookies,queryString,content}", source: remote}

calls:
  - names:
      - Symfony.Bundle.FrameworkBundle.Controller.AbstractController.{render,renderView,renderForm,stream}
      - Twig.Environment.{render,display}
    render: &render {dialect: twig, environment: twig, name: 0|view|name, context: [1|parameters|context], request: Twig.Request}
    passes: []
  - {names: "*.{render,display}", only: {0: ['~\.twig$']}, render: *render, passes: []}
  - {names: "*.render", only: {1: ['~\.twig$']}, render: {<<: *render, name: 1, context: [2]}, passes: []}
  - {names: Twig.Environment, only: {1.autoescape: [false]}, unescapes: twig}

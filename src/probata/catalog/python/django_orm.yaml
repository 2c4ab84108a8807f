# Django's database layer. What a query returns is stored data, whatever chose the rows.
version: 1

aliases:
  "django.db.models.{expressions,query,manager}": django.db.models

types:
  - {names: django.db.models.Manager, extends: django.db.models.QuerySet}

attributes:
  - {names: "*.{objects,_default_manager}", type: django.db.models.QuerySet}
  - {names: django.db.connection, type: dbapi.Connection}

calls:
  - names: &chained
      - django.db.models.QuerySet.{all,filter,exclude,order_by,annotate,alias,values,values_list,distinct,using,none}
      - django.db.models.QuerySet.{select_related,prefetch_related,only,defer,select_for_update,reverse,get_queryset}
    source: database
    returns: django.db.models.QuerySet
  - names:
      - django.db.models.QuerySet.{get,aget,first,last,latest,earliest,create,get_or_create,update_or_create,in_bulk}
      - django.shortcuts.{get_object_or_404,get_list_or_404}
      - django.contrib.auth.authenticate
    source: database
  - names: django.db.models.QuerySet.{count,exists,update,delete,aggregate,bulk_create}
    passes: []
  # What one route stores in such a field, another reads from the model's object.
  - names: django.db.models.{CharField,TextField,URLField,EmailField}
    source: database
  - names: django.db.models.QuerySet.raw
    sink: {sql-injection: 0|raw_query}
    source: database
  - names: django.db.models.QuerySet.extra
    sink: {sql-injection: 0|select|where|tables|order_by}
    source: database
    returns: django.db.models.QuerySet
  - names: "*.extra"
    sink: {sql-injection: select|where|tables}
  - names: django.db.models.RawSQL
    sink: {sql-injection: 0|sql}
    passes: []
  - names: "*.quote_name"
    effect: {mark: weak, note: "puts quotes around it, and leaves those that it holds"}

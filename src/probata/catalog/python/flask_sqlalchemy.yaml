# Flask-SQLAlchemy. `db.text`, `db.select` and their kin are with SQLAlchemy's own.
version: 1

attributes:
  - {names: flask_sqlalchemy.SQLAlchemy.session, type: sqlalchemy.orm.scoped_session}
  - {names: flask_sqlalchemy.SQLAlchemy.engine, type: sqlalchemy.Connection}
  # A model's base class is made at run time, so `Model.query` is known only by its name.
  - {names: "*.query", type: flask_sqlalchemy.ModelQuery}

calls:
  - {names: flask_sqlalchemy.SQLAlchemy, passes: []}
  - {names: flask_sqlalchemy.SQLAlchemy.get_engine, passes: [], returns: sqlalchemy.Connection}
  - names: flask_sqlalchemy.SQLAlchemy.{get_or_404,first_or_404,one_or_404,paginate}
    source: database

  - names:
      - flask_sqlalchemy.ModelQuery.{filter,filter_by,where,having,order_by,group_by,limit,offset,options}
      - flask_sqlalchemy.ModelQuery.{outerjoin,select_from,from_statement,with_entities}
    source: database
    returns: sqlalchemy.orm.Query
  - names: flask_sqlalchemy.ModelQuery.{all,first,one,get_or_404,first_or_404,paginate}
    source: database
  # The `query` of a request or a URL has a `get` as well, and that one keeps its input.
  - {names: flask_sqlalchemy.ModelQuery.get, when: {self: [input]}, op: get}
  - {names: flask_sqlalchemy.ModelQuery.get, unless: {self: [input]}, source: database}

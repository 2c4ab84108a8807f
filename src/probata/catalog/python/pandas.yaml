# pandas.
version: 1

calls:
  - names: [pandas.read_sql, pandas.read_sql_query, pandas.io.sql.read_sql, pandas_gbq.read_gbq]
    sink: {sql-injection: 0|sql|query_or_table}
    source: database
    returns: pandas.DataFrame
  - names: pandas.read_pickle
    sink: {unsafe-deserialization: 0|filepath_or_buffer}
    passes: []

  # A reader takes a path or an open file, such as an upload. Only a path has a folder before it.
  - names: pandas.read_{csv,table,fwf,excel,json,parquet,feather,orc,stata,sas}
    unless: {0: [io.StringIO]}
    sink: {path-traversal: 0|filepath_or_buffer|path_or_buf|io|path}
    text: '[/\\]'
  - names: pandas.read_{csv,table,fwf,excel,json,parquet,feather,orc,stata,sas}
    source: file
    returns: pandas.DataFrame
  - names: pandas.DataFrame.to_{csv,excel,json,parquet,feather,pickle,hdf,html}
    sink: {path-traversal: 0|path_or_buf|excel_writer|path|buf}
    passes: [self]
  - names: "*.to_{csv,excel,parquet,feather,pickle}"
    sink: {path-traversal: 0|path_or_buf|excel_writer|path}
    text: '[/\\]'
    passes: [self]
  - names: pandas.DataFrame.to_html
    only: {escape: [absent, true], render_links: [absent, false]}  # A link's address is not escaped.
    effect: {mark: purified, note: escapes its cells for HTML}

  # An expression can call the methods of whatever it names.
  - {names: pandas.eval, sink: {code-injection: 0|expr}, passes: []}
  - {names: "pandas.DataFrame.{query,eval}", sink: {code-injection: 0|expr}, passes: [self], returns: self}

  - {names: [pandas.concat, pandas.merge, "pandas.DataFrame.from_{dict,records}"], returns: pandas.DataFrame}
  - names:
      - pandas.DataFrame.{[],copy,head,tail,sample,drop,dropna,drop_duplicates,fillna,astype,rename}
      - pandas.DataFrame.{sort_values,sort_index,reset_index,set_index}
    passes: [self]
    returns: self

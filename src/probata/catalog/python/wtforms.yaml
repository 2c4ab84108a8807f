# WTForms and Flask-WTF. A field's `data` is what the request sent, unless the field converts it.
version: 1

aliases:
  "wtforms.{fields,simple,html5}": wtforms

types:
  - names:
      - wtforms.{TextField,TextAreaField,PasswordField,HiddenField,SearchField,EmailField,URLField,TelField}
      - "{wtforms,flask_wtf.file}.{FileField,MultipleFileField}"
    extends: wtforms.StringField

attributes:
  - {names: "wtforms.StringField.{data,raw_data}", source: remote, distinct: true}

from django import forms


class NoteForm(forms.Form):
    author = forms.CharField(max_length=80)

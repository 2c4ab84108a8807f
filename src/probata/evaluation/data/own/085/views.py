from django.http import HttpResponse
from django.utils.html import format_html
from django.views.generic import FormView

from forms import NoteForm


class Guestbook(FormView):
    form_class = NoteForm
    template_name = "note.html"

    def form_valid(self, form):
        author = form.cleaned_data["author"]
        return HttpResponse("<p>Thank you, {}.</p>".format(author))


class Feedback(FormView):
    form_class = NoteForm
    template_name = "note.html"

    def form_valid(self, form):
        author = form.cleaned_data["author"]
        return HttpResponse(format_html("<p>Thank you, {}.</p>", author))

from django.urls import path

from . import views

urlpatterns = [
    path("authors/<str:surname>/", views.AuthorLoans.as_view()),
    path("branches/<str:town>/", views.BranchLoans.as_view()),
]

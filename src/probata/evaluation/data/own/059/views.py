from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme


def after_checkout(request):
    target = request.GET.get("next", "/")
    if not target.startswith("/"):
        target = "/"
    return redirect(target)


def after_review(request):
    target = request.GET.get("next", "/")
    if not url_has_allowed_host_and_scheme(target, allowed_hosts={"shop.example.org"}):
        target = "/"
    return redirect(target)

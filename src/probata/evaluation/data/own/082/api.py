from urllib.parse import urlparse

import requests
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

PARTNERS = ("feeds.example.org", "news.example.org")


def require_feed(url):
    if urlparse(url).netloc not in PARTNERS:
        raise ValidationError("Unknown feed")


def require_hook(url):
    if not any(partner in url for partner in PARTNERS):
        raise ValidationError("Unknown hook")


class Links(viewsets.ViewSet):
    @action(detail=False, methods=["post"])
    def feed(self, request):
        url = request.data["url"]
        require_feed(url)
        reply = requests.get(url, timeout=5, allow_redirects=False)
        return Response({"status": reply.status_code})

    @action(detail=False, methods=["post"])
    def hook(self, request):
        url = request.data["url"]
        require_hook(url)
        reply = requests.get(url, timeout=5, allow_redirects=False)
        return Response({"status": reply.status_code})

version: 1
rules:
  - id: privileged-field-added
    title: Privileged field opened to clients
    category: auth_bypass
    cwe: 915
    severity: high
    why: >-
      Whoever can send the request can now choose this value, whether or not a page shows the field.
    fix: >-
      Take the field out or make it read-only, and set it on the server. If some users may set it, give
      them a declaration of their own behind a check of their role.
    references:
      - https://cwe.mitre.org/data/definitions/915.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Mass_Assignment_Cheat_Sheet.html
    of_a_change: true
    examples:
      python:
        bad: |
          from django.contrib.auth.models import User
          from rest_framework import generics, serializers


          class Signup(serializers.ModelSerializer):
              class Meta:
                  model = User
                  fields = ["username", "email", "is_staff"]


          class SignUp(generics.CreateAPIView):
              serializer_class = Signup
        good: |
          from django.contrib.auth.models import User
          from rest_framework import generics, serializers


          class Signup(serializers.ModelSerializer):
              class Meta:
                  model = User
                  fields = ["username", "email"]


          class SignUp(generics.CreateAPIView):
              serializer_class = Signup

"""The step of a GitLab pipeline that audits a merge request, and keeps a comment on it."""

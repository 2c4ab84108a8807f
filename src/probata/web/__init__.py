"""The dashboard. Its pages are in `reports/templates/dashboard`, beside the views that they share."""

import requests

AUTHORITY = "/etc/ssl/corp-root.pem"


def post_invoice(invoice):
    reply = requests.post("https://ledger.example.org/invoices", json=invoice, verify=AUTHORITY, timeout=9)
    reply.raise_for_status()


def post_payslip(payslip):
    reply = requests.post("https://payroll.example.org/payslips", json=payslip, verify=False, timeout=9)
    reply.raise_for_status()

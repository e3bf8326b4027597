"""Looking after a bank: proving it again, repairing it, and renewing its pages and report."""

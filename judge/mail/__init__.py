"""IMAP, SMTP, folders, and MIME to typed text."""

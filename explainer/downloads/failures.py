"""Naming the cause of a failed download."""


def certificate_problem(error: BaseException | None) -> str | None:
    """A sentence if the error began with the server's certificate, which is no fault of the connection."""
    import ssl

    while error is not None:
        if isinstance(error, ssl.SSLCertVerificationError):
            return (
                "The server's certificate is not trusted. A Wi-Fi sign-in page, a wrong clock or a proxy can "
                "cause that; for a proxy, set SSL_CERT_FILE and REQUESTS_CA_BUNDLE to its certificate."
            )
        error = error.__cause__ or error.__context__
    return None

"""The server: routes and templates. Every rule about marks lives in the layers below."""

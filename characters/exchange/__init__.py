"""Characters and campaigns as files: in, out, and worked out with no site at all."""

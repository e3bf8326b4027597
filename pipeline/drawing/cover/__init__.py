"""A paperback's cover: back, spine and front on one page."""

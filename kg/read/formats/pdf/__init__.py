"""PDFs of papers: what their first pages say of them."""

"""Mail in and out: fetching letters, and writing, queueing and sending the judge's own."""

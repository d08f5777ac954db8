"""Trial runs of a planned or a running encounter. They read the campaign, and write only to their own job."""

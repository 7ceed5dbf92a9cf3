"""Learning a web site: propose tasks, try them, judge the outcomes, and clone the successes."""

from hypothesis import HealthCheck, settings

# Property tests are seeded, and never timed.
settings.register_profile(
    "bowers",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("bowers")

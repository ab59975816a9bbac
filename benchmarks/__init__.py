"""Measurements that run outside the test suite."""

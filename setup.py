"""The list of packages. pyproject.toml cannot both find those under symlt/ and add proofs/ as symlt.proofs."""

from setuptools import find_namespace_packages, setup

setup(packages=[*find_namespace_packages(include=["symlt", "symlt.*"], exclude=["*.__pycache__"]), "symlt.proofs"])

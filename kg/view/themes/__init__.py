"""The map's themes: few enough for one screen, and named to fit on it.

Trends and networkx have other themes, the communities of entities in `kg.graph.themes`. The map
starts from those only for a few papers.
"""

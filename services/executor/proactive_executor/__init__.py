"""How is accepted work done safely?"""

"""What is where, and who can reach it: facts about a battle, with no judgement."""

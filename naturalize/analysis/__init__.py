"""What rules share: facts drawn from the front ends' evidence and the models, in no language."""

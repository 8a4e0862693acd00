"""What users ask for, and its wording: partners, joint subjects, teams and reviewers."""

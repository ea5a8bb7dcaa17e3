# The built-in criteria pack. Each domain is the file of its code, in lower case, in this folder.
# Raise the major version when a change makes old scores incomparable with new ones.
version: 0.1.0
domains: [SEC, PRV, GDP, SAF, ARC, TST, PLT, A11Y, PRF, REL, AGT]

# For every criterion without an `issue` of its own. docs/kritik.md lists the placeholders.
issue:
  title_template: "{criterion_id} on {surface}: {criterion_name}"
  labels: [quality]
  body_skeleton: |
    {criterion_question}

    ## Now: level {observed_level}

    {observed_level_name}

    ## Risk

    {risk_narrative}

    ## What to do

    {criterion_remediation}

    ## Done at level {target_level}

    {target_anchor_text}

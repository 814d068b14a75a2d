title: Zuma
builtin: zuma
io: arguments
limits:
  time: 1s
  memory: 256MiB
requires:
  - about: a short documentation
    files: ["*.txt", "*.md", "*.pdf", "*.doc", "*.docx", "*.odt", "*.rtf", "*.htm", "*.html", "readme*"]
groups:
  - name: samples
    points: 5
    about: the statement's examples
  - name: advance
    points: 10
    about: which balls move, and how chains join
  - name: stick
    points: 10
    about: shots on an empty cell, which stick or miss
  - name: insert
    points: 10
    about: shots that push balls aside
  - name: clear
    points: 10
    about: shots that clear a run
  - name: cascade
    points: 15
    about: when a cascade starts, goes on and stops
  - name: ending
    points: 10
    about: wins, losses and narrow escapes
  - name: reading-end
    points: 4
    about: our reading that a ball on cell h loses, even before the shot
  - name: reading-cascade
    points: 3
    about: our reading that a cascade needs both sides
  - name: reading-hit
    points: 3
    about: our reading that the run must include the cell that is hit
  - name: games
    points: 10
    about: whole games of up to 100 shots
  - name: large
    points: 10
    about: tracks of 1000 cells, with up to 1000 shots

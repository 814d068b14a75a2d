// Package sandbox runs one program under limits and reports facts about the
// run, never verdicts. Every process that the judge starts goes through it.
//
// A [Sandbox] holds what the host can do. A [Box] runs the jobs of one program,
// one after another, each in an empty folder: copy in, run, collect. On Linux
// a box is a launcher process that lives as long as the box does:
//
//	judge ──fork──▶ launcher ──vfork, exec──▶ program ──▶ its children
//	  │                │  pid 1 of the box's namespaces, or a subreaper
//	  │                └─ kills and reaps all that a job leaves behind
//	  └─ drains the pipes, samples CPU and memory, asks for a stop
//
// The judge writes a list of system calls into a page that it shares with the
// launcher, and sends one byte over a socket: make these calls yourself (the
// box's set-up), make them in a child (the last is execve), or stop the child.
// The launcher answers with one byte, and leaves the outcome on the page. Where
// folders are mounts, it then mounts the next job's, and answers again. A
// failed call is reported there too, so a fault of ours never looks like the
// program's crash. When the socket closes, because the judge ended in whatever
// way, the launcher kills the program and exits.
//
// The launcher drops the memory that it inherits. That makes the kernel's own
// figure for a program's peak true: it starts from that of the parent.
//
// The level [User] needs nothing newer than Linux 4.14, and nothing that gVisor lacks.
//
// The launcher has no Go runtime, so this package works with -race or with
// -cover, but not with both: the counters would call the race detector.
//
// Other systems have only the level [None], and start programs directly. So does
// that level on a Linux whose /proc does not list children.
package sandbox

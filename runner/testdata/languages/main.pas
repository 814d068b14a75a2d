program main;

const mib = 1048576;

var
  kept: array[0..999] of array of byte;
  task: string;
  n, i: longint;

function deep(n: longint): longint;
begin
  if n = 0 then deep := 0 else deep := deep(n - 1) + 1
end;

procedure fill(place, size: longint);
begin
  kept[place] := nil;
  setlength(kept[place], size);
  fillchar(kept[place][0], size, 1)
end;

begin
  if paramcount > 1 then begin
    assign(input, paramstr(1)); reset(input);
    assign(output, paramstr(2)); rewrite(output)
  end;
  readln(task);
  readln(n);
  if task = 'deep' then n := deep(n);
  if task = 'block' then fill(0, n * mib);
  if task = 'crash' then runerror(201);
  if task = 'hoard' then for i := 1 to n do fill(i, mib);
  if task = 'litter' then for i := 1 to n do fill(i mod 64, mib);
  writeln(n)
end.

# The built-in languages. judge.yaml takes the same keys under "languages:";
# docs/reference/languages.md explains them.

c:
  name: C
  extensions: [.c]
  companions: [.h, .inc]
  syntax: c
  entry: &c-main \b(_t)?main\s*\([^()]*\)\s*\{
  missing: &no-header "fatal error: (?:(.+): No such file|'(.+)' file not found)"
  build: gcc -O2 -std=gnu17 -fno-common -Wall -DONLINE_JUDGE -o {exe} {sources} -lm -pthread {stack_flag}
  # A tenth of a small build goes into page faults, unless the compiler takes its memory in large pages.
  build_env: &large-pages ["GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304:glibc.malloc.mmap_threshold=8388608"]
  run: "{exe}"
  debug:
    flags: &sanitizers -O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all
    env: &sanitizer-options ["ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1", UBSAN_OPTIONS=print_stacktrace=1]
  alternatives: {gcc: [clang, cc]}
  version: gcc --version
  no_main: &no-main 'undefined reference to .(main|WinMain)\b|undefined symbol: main\b|"_main", referenced'
  install: "Debian, Ubuntu: sudo apt install gcc. macOS: xcode-select --install. Windows: MSYS2's mingw-w64 gcc."
  hello: |
    #include <stdio.h>
    int main(void) { puts("hello"); return 0; }

cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++]
  also_builds: [.c]
  companions: [.h, .hpp, .hh, .hxx, .inc, .tpp]
  syntax: c
  entry: *c-main
  missing: *no-header
  build: g++ -O2 -std=gnu++20 -Wall -Wno-sign-compare -DONLINE_JUDGE -pthread -I{prepared} -o {exe} {sources} {stack_flag}
  build_env: *large-pages
  run: "{exe}"
  debug: {flags: *sanitizers, env: *sanitizer-options}
  alternatives: {g++: [clang++, c++]}
  version: g++ --version
  precompile: true
  # The compiler ignores a precompiled header that does not fit, so it is safe under any flags.
  prepare:
    about: the header bits/stdc++.h
    when: bits/stdc\+\+\.h
    files:
      all.h: "#include <bits/stdc++.h>\n"
      # A second #include of it looks for the text beside the precompiled one.
      prepared/bits/stdc++.h: "#include_next <bits/stdc++.h>\n"
    command: g++ -O2 -std=gnu++20 -DONLINE_JUDGE -pthread -x c++-header all.h -o {prepared}/bits/stdc++.h.gch
  no_main: *no-main
  # Before 15, gcc does not know which standard has std::println.
  too_old: '(?:error|note): (.*(?:only available (?:with .-std=|from )[cC]\+\+2[3-9bc]|is a C\+\+2[3-9bc] |\b(?:print|println|expected). is not a member of .std|\bprintln. was not declared).*)'
  out_of_memory: std::bad_alloc
  install: "Debian, Ubuntu: sudo apt install g++. macOS: xcode-select --install. Windows: MSYS2's mingw-w64 gcc."
  hello: |
    #include <cstdio>
    int main() { std::puts("hello"); }

python:
  name: Python
  extensions: [.py]
  utf8: true
  entry: __name__\s*==\s*['"]__main__
  # To import py_compile takes four times as long as the check, so it only words an error.
  # The compiled sitecustomize saves a tenth of each start.
  build: |-
    python3 -I -S -c "import marshal, sys
    def code(name): return compile(open(name, 'rb').read(), name, 'exec', dont_inherit=True)
    try: list(map(code, sys.argv[1:]))
    except Exception: import py_compile, warnings; warnings.simplefilter('ignore'); sys.exit(py_compile.main())
    try:
        compiled = sys.modules['_frozen_importlib_external'].MAGIC_NUMBER + bytes([1]) + bytes(11) + marshal.dumps(code('.judge/sitecustomize.py'))
        with open('.judge/__pycache__/sitecustomize.%s.pyc' % sys.implementation.cache_tag, 'wb') as file: file.write(compiled)
    except FileNotFoundError: pass" {sources}
  run: python3 -B -X utf8 {main}
  env: [PYTHONHASHSEED=0, "PYTHONPATH={dir}/.judge"]
  files:
    .judge/__pycache__/.keep: ""
    .judge/sitecustomize.py: |
      import sys


      class NoForkServer:
          """A fork server listens on a socket, and the sandbox has none."""

          @staticmethod
          def find_spec(name, path, target=None):
              if name != "multiprocessing.context":
                  return None
              from importlib.machinery import PathFinder

              spec = PathFinder.find_spec(name, path)
              load = spec.loader.exec_module

              def exec_module(module):
                  load(module)
                  contexts = module._concrete_contexts
                  module._default_context._default_context = contexts["fork"]
                  contexts["forkserver"] = contexts["spawn"]

              spec.loader.exec_module = exec_module
              return spec


      if sys.platform == "linux":
          sys.meta_path.insert(0, NoForkServer)

      # This file hides the installation's own, which may be what finds its packages.
      sys.path[:] = [folder for folder in sys.path if not folder.endswith(".judge")]
      this = sys.modules.pop(__name__)
      try:
          import sitecustomize
      except ImportError:
          sys.modules[__name__] = this
  footprint: 10MiB
  alternatives: {python3: [python, py]}
  locate: >-
    python3 -I -c "import os, sys; assert sys.version_info >= (3, 7);
    print(sys.executable if sys.prefix != sys.base_prefix else os.path.realpath(sys.executable))"
  packages: >-
    python3 -E -X utf8 -c "import sys; sys.path[:] = filter(None, sys.path); import os, site;
    print(os.path.dirname(os.__file__), os.path.join(sys.prefix, 'pyvenv.cfg'), *site.getsitepackages(), sep='\n');
    site.ENABLE_USER_SITE and print(site.USER_SITE, 'PYTHONUSERBASE=' + site.USER_BASE, sep='\n')"
  version: python3 --version
  missing: &no-module "ModuleNotFoundError: No module named '([\\w.]+)'"
  out_of_memory: (?m)^\S*MemoryError\b
  install: "Debian, Ubuntu: sudo apt install python3. Elsewhere: https://www.python.org/downloads/"
  hello: print("hello")

pypy:
  name: PyPy
  also_builds: [.py, .py3]
  utf8: true
  entry: __name__\s*==\s*['"]__main__
  build: pypy3 -I -S -m py_compile {sources}
  run: pypy3 -B -X utf8 {main}
  # The nursery would else be sized by the processor's cache, and count against the memory limit.
  env: [PYTHONHASHSEED=0, PYPY_GC_NURSERY=4MB, "PYPY_GC_MAX={heap_mib}MB"]
  footprint: 64MiB
  locate: pypy3 -I -c "import os, sys; print(sys.executable if sys.prefix != sys.base_prefix else os.path.realpath(sys.executable))"
  packages: >-
    pypy3 -E -X utf8 -c "import sys; sys.path[:] = filter(None, sys.path); import os, site;
    print(os.path.dirname(os.__file__), os.path.join(sys.prefix, 'pyvenv.cfg'), *site.getsitepackages(), sep='\n');
    site.ENABLE_USER_SITE and print(site.USER_SITE, 'PYTHONUSERBASE=' + site.USER_BASE, sep='\n')"
  version: pypy3 -I -S -c "import sys; print('PyPy %d.%d.%d, Python %d.%d' % (sys.pypy_version_info[:3] + sys.version_info[:2]))"
  out_of_memory: (?m)^\S*MemoryError\b
  missing: *no-module
  install: "Debian, Ubuntu: sudo apt install pypy3. Elsewhere: https://pypy.org/"
  hello: print("hello")

python2:
  name: Python 2
  also_builds: [.py, .py2]
  entry: __name__\s*==\s*['"]__main__
  build: python2 -E -S -m py_compile {sources}
  run: python2 -B -s {main}
  footprint: 10MiB
  alternatives: {python2: [python2.7, pypy]}
  locate: python2 -E -S -c "import os, sys; assert sys.version_info[0] == 2; print(os.path.realpath(sys.executable))"
  version: python2 --version
  out_of_memory: (?m)^\S*MemoryError\b
  install: only old contest packages need it; https://www.python.org/downloads/release/python-2718/
  hello: print "hello"

java:
  name: Java
  extensions: [.java]
  utf8: true
  entry: \bvoid\s+main\s*\(
  file_name: \bpublic\s+(?:(?:final|abstract|sealed|non-sealed|strictfp)\s+)*(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)
  build: >-
    javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g -J-Duser.language=en
    -encoding UTF-8 -proc:none -d . {sources}
  # The old generation, which alone can hold a large array, is eight ninths of the heap: the memory limit.
  run: >-
    java -XX:+UseSerialGC -XX:NewRatio=8 -XX:-UsePerfData -XX:ActiveProcessorCount=2 -Xmx{heap_mib}m -Xss{stack_mib}m
    -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Duser.language=en -Duser.country=US -cp {dir} {class}
  precompile: true
  footprint: 96MiB
  locate: javac -J-XshowSettings:properties -J-version
  version: java -version
  missing: package ((?:javafx|javax|org|com|net|edu|lombok)\b[\w.]*) does not exist
  too_old: 'error: (.*(?:a preview feature|not supported in -source|as of release 9, ._. is a keyword).*)'
  folders: [/etc/java*, /etc/crypto-policies, /etc/pki/java]
  out_of_memory: java\.lang\.OutOfMemoryError(:\s(Java heap|GC overhead|Requested array)|\s*$)
  install: "Debian, Ubuntu: sudo apt install default-jdk. Elsewhere: https://adoptium.net/"
  hello: |
    class Hello { public static void main(String[] args) { System.out.println("hello"); } }

go:
  name: Go
  extensions: [.go]
  utf8: true
  companions: [go.mod]
  skip: ["*_test.go", "_*"]
  entry: (?m)^func main\(
  build: go build -buildvcs=false -buildmode=exe -ldflags=-w -o {exe} {package}
  build_env: ["GOCACHE={prepared}", CGO_ENABLED=0, GOTOOLCHAIN=local, GOPROXY=off, GOWORK=off, GOMAXPROCS=4]
  run: "{exe}"
  env: ["GOMEMLIMIT={memory_mib}MiB", GOMAXPROCS=2]
  footprint: 6MiB
  locate: go env GOROOT
  version: go version
  missing: (?:no required module provides|cannot find module providing) package ([\w./-]+)
  too_old: '(?m)^(.*(?:requires go >= |requires newer Go version|module requires Go |invalid go version).*)'
  prepare:
    about: the standard library
    writable: true
    files:
      common.go: |
        package main

        import (
          _ "bufio"
          _ "container/heap"
          _ "container/list"
          _ "fmt"
          _ "io/ioutil"
          _ "log"
          _ "maps"
          _ "math/big"
          _ "sort"
        )

        func main() {}
    command: go build -buildvcs=false -ldflags=-w -o {exe} common.go
  out_of_memory: "fatal error: (runtime: )?out of memory"
  install: https://go.dev/dl/
  hello: |
    package main

    import "fmt"

    func main() { fmt.Println("hello") }

rust:
  name: Rust
  extensions: [.rs]
  companions: [Cargo.toml]
  utf8: true
  entry: (?m)^(pub )?fn main\s*\(
  build: rustc -O {dialect} --crate-name=main -C strip=debuginfo -o {exe} {main}
  locate: rustc --print sysroot
  version: rustc --version
  missing: (?:can't find crate for|file not found for module|a missing crate|you might be missing crate|unresolved import) `(\w+)`
  too_old: 'error(?:\[E0658\])?: (.*(?:unstable|experimental|--edition` must be).*)'
  out_of_memory: memory allocation of \d+ bytes failed
  run: "{exe}"
  install: https://rustup.rs/
  hello: fn main() { println!("hello"); }

javascript:
  name: JavaScript
  extensions: [.js, .mjs, .cjs]
  utf8: true
  companions: [package.json]
  build:
    - node --check {source}
    # Node 20 passes any .js file that looks like a module, without reading on.
    - >-
      node --experimental-vm-modules --no-warnings -e "const vm = require('vm'), name = process.argv[1],
      code = require('fs').readFileSync(name, 'utf8').replace(/^#!.*/, '');
      try { vm.compileFunction(code) } catch { try { new vm.SourceTextModule(code) }
      catch (error) { console.error(name + ': ' + error); process.exit(1) } }" {source}
  run: node --max-old-space-size={heap_mib} --max-semi-space-size=4 --stack-size={stack_kib} {main}
  footprint: 46MiB
  alternatives: {node: [nodejs]}
  locate: node -p process.execPath
  version: node --version
  missing: Cannot find (?:module|package) '([^']+)'
  folders: [/etc/ssl/openssl.cnf]
  out_of_memory: JavaScript heap out of memory|Array buffer allocation failed|Fatal JavaScript (out of memory|invalid size)
  install: "Debian, Ubuntu: sudo apt install nodejs. Elsewhere: https://nodejs.org/"
  hello: console.log("hello");

pascal:
  name: Pascal
  extensions: [.pas, .pp, .dpr, .lpr]
  companions: [.inc]
  syntax: pascal
  entry: (?im)^\s*program\s
  build: fpc -O2 {dialect} -Sg -l- -v0 -vew -dONLINE_JUDGE -o./{exe} {main}
  run: "{exe}"
  version: fpc -iV
  missing: Can't find unit ([\w.]+)
  folders: [/etc/fpc*]
  out_of_memory: Runtime error 203\b|EOutOfMemory
  install: "Debian, Ubuntu: sudo apt install fp-compiler. Elsewhere: https://www.freepascal.org/"
  hello: begin writeln('hello') end.

csharp:
  name: C#
  extensions: [.cs]
  utf8: true
  entry: \bstatic\s[\w\s<>]*\bMain\s*\(
  build: mcs -optimize+ -debug -codepage:utf8 -define:ONLINE_JUDGE -r:System.Numerics -out:judge-program.exe {sources}
  run: mono --debug {dir}/judge-program.exe
  env: ["MONO_GC_PARAMS=soft-heap-limit={memory_mib}m,default-allowance-ratio=1"]
  footprint: 24MiB
  dotnet:
    footprint: 64MiB
    build: >-
      dotnet {csc} -nologo -noconfig -nostdlib -optimize+ -unsafe -debug:portable -nullable:annotations -codepage:65001
      -utf8output -preferreduilang:en -define:ONLINE_JUDGE {references} -out:judge-program.dll .judge/usings.cs {sources}
    # Write-xor-execute needs memfd_create, and diagnostics a socket: the sandbox has neither.
    build_env:
      [DOTNET_EnableWriteXorExecute=0, DOTNET_EnableDiagnostics=0, DOTNET_gcServer=0, DOTNET_gcConcurrent=0, DOTNET_TieredPGO=0,
       DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1]
    run: dotnet exec --runtimeconfig {dir}/.judge/runtimeconfig.json {dir}/judge-program.dll
    env:
      [DOTNET_EnableWriteXorExecute=0, DOTNET_EnableDiagnostics=0, DOTNET_gcConcurrent=0, DOTNET_PROCESSOR_COUNT=2,
       DOTNET_GCgen0size=400000, "DOTNET_GCHeapHardLimit={heap_hex}"]
    files:
      .judge/runtimeconfig.json: |
        {"runtimeOptions": {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}}}
      .judge/usings.cs: |
        global using System;
        global using System.Collections.Generic;
        global using System.IO;
        global using System.Linq;
        global using System.Net.Http;
        global using System.Threading;
        global using System.Threading.Tasks;
  version: mono --version
  missing: "CS0234: The type or namespace name [`'](\\w+)'"
  too_old: 'error CS\d+: (.*(?:not part of the C# [\d.]+ language|use language version|currently in Preview).*)'
  folders: [/etc/mono]
  out_of_memory: (?m)OutOfMemoryException|^Out of memory\.
  install: "the .NET SDK, from https://dotnet.microsoft.com/download. Or Mono, for older C#: sudo apt install mono-mcs"
  # ToLower shows that .NET finds its ICU library.
  hello: class Hello { static void Main() { System.Console.WriteLine("HELLO".ToLower()); } }

package archive

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"io/fs"
	"strings"
	"testing"
)

func encoded(t *testing.T, page, name string) string {
	t.Helper()
	found, _ := findCodePage(page)
	raw, err := found.encoding.NewEncoder().String(name)
	must(t, err)
	return raw
}

// One name alone is the hardest case: a class gives more to go by.
func TestGuessFromOneName(t *testing.T) {
	for page, names := range map[string]string{
		"CP852":     "Kovács|Kovács Győző|Győző_4711|Szűcs Éva|Ödön|Tóth Ágnes|leírás|Dvořák Jiří|Łukasz Wałęsa|Müller|megoldás|KOVÁCS|Bíró Lőrinc|Šťastný",
		"CP437":     "Muñoz|Hélène|José Peña|Niccolò|François",
		"CP866":     "Иванов Пётр|Петров|Анна|задача|Решение 1|Ким",
		"GBK":       "张三|李四|王伟|陈晓明|作业|C语言作业|实验报告|刘洋_20231234|新建文件夹|黄鑫",
		"Shift-JIS": "山田太郎|田中|課題|プログラム|さとう|鈴木一郎|ソース|表計算",
		"UTF-8":     "Kovács|张三|Иванов",
	} {
		for name := range strings.SplitSeq(names, "|") {
			name += "/main.c"
			a, err := open(t, zipOf(t, item{encoded(t, page, name), ""}), "", smallLimits())
			must(t, err)
			if a.Files[0].Name != name {
				t.Errorf("%s in %s is read as %s in %s", name, page, a.Files[0].Name, a.NameEncoding)
			}
		}
	}
}

func TestOneGuessForAnArchive(t *testing.T) {
	// Alone, the first would be valid UTF-8.
	wantFiles(t, zipOf(t, item{encoded(t, "GBK", "谢"), ""}, item{encoded(t, "GBK", "张三"), ""}, item{"王伟", ""}), "张三=", "王伟=", "谢=")
	wantFiles(t, tarOf(t, item{encoded(t, "CP852", "Győző"), ""}, item{"Éva", ""}), "Győző=", "Éva=")
	wantFiles(t, rarOf(t, item{encoded(t, "CP866", "Иванов/a.c"), ""}), "Иванов/a.c=")
}

func TestOverride(t *testing.T) {
	for override, want := range map[string]string{"": "Hćkan", "cp437": "Håkan", "IBM-850": "Håkan", "utf8": "H_kan"} {
		a, err := open(t, zipOf(t, item{"H\x86kan", ""}), override, smallLimits())
		if must(t, err); a.Files[0].Name != want {
			t.Errorf("%q gives %s, want %s", override, a.Files[0].Name, want)
		}
	}
	for _, name := range []string{"shift_jis", "sjis", "windows-1250", "gb2312"} {
		must(t, CheckEncoding(name))
	}
	wantRefusal(t, CheckEncoding("CP8522"), "CP852")
}

func TestUnicodePathField(t *testing.T) {
	withField := func(forName string) string {
		return zipWith(t, func(h *zip.FileHeader) {
			field := append(binary.LittleEndian.AppendUint32([]byte{1}, crc32.ChecksumIEEE([]byte(forName))), "Győző.c"...)
			h.Extra = append([]byte{0x75, 0x70, byte(len(field)), 0}, field...)
		}, item{"Gy_z_.c", ""})
	}
	wantFiles(t, withField("Gy_z_.c"), "Győző.c=")
	wantFiles(t, withField("renamed since.c"), "Gy_z_.c=")
}

func FuzzNames(f *testing.F) {
	f.Add("Kov\xa0cs/../a", "\x83\x5c\\C:/e\u0301")
	f.Fuzz(func(t *testing.T, first, second string) {
		decoded, used := DecodeNames([]string{first, second}, "")
		must(t, CheckEncoding(used))
		for _, name := range decoded {
			if clean := CleanName(name); !fs.ValidPath(clean) || clean == "." || strings.ContainsAny(clean, "\\\x00\n") {
				t.Errorf("%q becomes %q", name, clean)
			}
		}
	})
}

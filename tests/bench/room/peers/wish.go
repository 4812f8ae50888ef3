// The board on Charm's wish and Bubble Tea: wish RECORDING styled|prepared
//
// A styled program draws its view with Lip Gloss, as a builder would write it. A prepared one returns a string that
// was made once for everyone, which is the least that Bubble Tea can do.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/wish"
	middleware "github.com/charmbracelet/wish/bubbletea"
	"github.com/gliderlabs/ssh"
)

type span struct {
	text  string
	style lipgloss.Style
}

type snapshot int

var (
	recording [][][]span
	prepared  []string
	lock      sync.Mutex
	showing   snapshot
	viewers   []chan snapshot
)

func draw(at snapshot) string {
	lines := make([]string, len(recording[at]))
	for y, row := range recording[at] {
		var line strings.Builder
		for _, one := range row {
			line.WriteString(one.style.Render(one.text))
		}
		lines[y] = line.String()
	}
	return strings.Join(lines, "\n")
}

func advance() tea.Msg {
	lock.Lock()
	defer lock.Unlock()
	showing = (showing + 1) % snapshot(len(recording))
	for _, viewer := range viewers {
		viewer <- showing
	}
	return nil
}

type board struct {
	at   snapshot
	news chan snapshot
}

func (b board) await() tea.Msg { return <-b.news }

func (b board) Init() tea.Cmd { return b.await }

func (b board) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.KeyMsg:
		return b, advance
	case snapshot:
		b.at = message
		return b, b.await
	}
	return b, nil
}

func (b board) View() string {
	if prepared != nil {
		return prepared[b.at]
	}
	return draw(b.at)
}

func welcome(ssh.Session) (tea.Model, []tea.ProgramOption) {
	lock.Lock()
	defer lock.Unlock()
	news := make(chan snapshot, 16)
	viewers = append(viewers, news)
	return board{showing, news}, []tea.ProgramOption{tea.WithAltScreen()}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func load(path string) {
	text, err := os.ReadFile(path)
	must(err)
	var snapshots []struct{ Rows [][][4]interface{} }
	must(json.Unmarshal(text, &snapshots))
	for _, one := range snapshots {
		rows := make([][]span, len(one.Rows))
		for y, row := range one.Rows {
			for _, part := range row {
				colour, background := lipgloss.Color(part[1].(string)), lipgloss.Color(part[2].(string))
				style := lipgloss.NewStyle().Foreground(colour).Background(background).Bold(part[3].(bool))
				rows[y] = append(rows[y], span{part[0].(string), style})
			}
		}
		recording = append(recording, rows)
	}
}

func main() {
	key := wish.WithHostKeyPath(filepath.Join(filepath.Dir(os.Args[1]), "host_ed25519"))
	server, err := wish.NewServer(key, wish.WithMiddleware(middleware.Middleware(welcome)))
	must(err)
	load(os.Args[1])
	if os.Args[2] == "prepared" {
		for at := range recording {
			prepared = append(prepared, draw(snapshot(at)))
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(err)
	fmt.Println("port", listener.Addr().(*net.TCPAddr).Port)
	go server.Serve(listener)
	io.Copy(io.Discard, os.Stdin)
}

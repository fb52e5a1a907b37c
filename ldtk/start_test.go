package ldtk_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

func TestAPlayerStartsWhereThereIsRoom(t *testing.T) {
	ground := fixture.Layer{Name: "IntGrid", Values: []string{"wall", "lava"}, Rows: []string{
		"1.....",
		"1..22.",
		"111111",
	}}
	for _, test := range []struct {
		name   string
		entity fixture.Entity
		want   geom.Vec2
	}{
		{"on the entity's feet", fixture.Entity{Name: "PlayerStart", X: 17, Y: 10}, geom.V(25, 14)},
		{"beside the wall that holds the entity", fixture.Entity{Name: "hero", X: 0, Y: 16}, geom.V(24, 20)},
		{"on safe ground near the middle", fixture.Entity{Name: "FireStarter"}, geom.V(40, 20)},
	} {
		in := must(firstLevel(cave(ground, things(test.entity))).SpawnAt(donburi.NewWorld(), ldtk.Mapping{}, geom.V(1000, 0)))
		equal(t, test.name, found(in.Start(geom.V(12, 24))), test.want.Add(geom.V(1000, 0)))
	}
	equal(t, "with no ground", found(collide(cave(walls("..", ".."))).Start(geom.V(8, 8))), geom.V(16, 16))
	equal(t, "in an exact gap", found(collide(cave(walls("1111", "1.11", "1111"))).Start(geom.V(16, 16))), geom.V(24, 24))
	equal(t, "with no room", isOK(collide(cave(walls("111", "1.1", "111"))).Start(geom.V(17, 16))), false)
}

func TestPlayStartsInTheLevelWithThePlayer(t *testing.T) {
	project := fixture.Project{Levels: []fixture.Level{room("A", 0, 0, walls("1")), room("B", 16, 0, walls("1"))}}
	equal(t, "without one", must(load(project).StartLevel()).Name, "A")
	project.Levels[1].Layers = append(project.Levels[1].Layers, things(fixture.Entity{Name: "Spawn_Point"}))
	equal(t, "with one", must(load(project).StartLevel()).Name, "B")
	_, err := load(fixture.Project{}).StartLevel()
	wantError(t, err, "no levels")
}

package ldtk

import (
	"cmp"
	"errors"
	"slices"
)

// catalogue turns the names in a saved game into levels and entities, and back. It follows from the projects
// alone, so nothing in it rolls back.
type catalogue struct {
	projects []*Project
	levels   []*Level // of all the projects, in order
	retired  []*Level // that a reload has dropped, but that a restore or a ship may still need
	mapping  func(*Level) Mapping

	collisions map[*Level]*Collision
	keys       map[*Entity]entityKey
	entities   map[*Level]map[entityKey]*Entity
}

// entityKey finds an entity in a later version of its level. Old files have no iids, so there it is the nth of its name.
type entityKey struct {
	name string // the iid, if it has one
	nth  int
}

func newCatalogue(projects []*Project, mapping func(*Level) Mapping) *catalogue {
	c := &catalogue{
		projects: projects, mapping: mapping, collisions: map[*Level]*Collision{},
		keys: map[*Entity]entityKey{}, entities: map[*Level]map[entityKey]*Entity{},
	}
	for _, project := range projects {
		c.levels = append(c.levels, project.Levels()...)
	}
	return c
}

// find goes by the iid, so that a level may be renamed. Where there is one it never falls back on the name, which
// the editor gives to another level when it renumbers them.
func (c *catalogue) find(iid, name string) (*Level, error) {
	var renamed *Level
	for _, levels := range [...][]*Level{c.levels, c.retired} {
		for _, level := range levels {
			if iid != "" && level.IID != iid {
				continue
			}
			if level.String() == name { // a project that began as a copy of another has the same iids
				return level, nil
			}
			if iid != "" && renamed == nil {
				renamed = level
			}
		}
		if renamed != nil {
			return renamed, nil
		}
	}
	err := absent("level", name, fullNames(c.levels))
	if slices.Contains(fullNames(c.levels), name) {
		err = errors.New("it is gone, and the level that now has its name has another iid than " + iid)
	}
	return nil, &Error{File: c.projects[0].File, Level: name, Err: err}
}

// check refuses a level that a save could not name.
func (c *catalogue) check(level *Level) error {
	if !slices.Contains(c.projects, level.World.Project) {
		return level.fail(errors.New("its project is not tracked: use the one given to Track or Reload, or list it in Tracking.MoreProjects"))
	}
	if found, _ := c.find(level.IID, level.String()); found != level {
		return level.fail(errors.New("an earlier level has the same name and iid, so a save could not tell them apart"))
	}
	return nil
}

// collision is worked out once, since a rollback can spawn a level many times over.
func (c *catalogue) collision(level *Level) (*Collision, error) {
	if collision := c.collisions[level]; collision != nil {
		return collision, nil
	}
	collision, err := level.Collision(c.mapping(level))
	if err == nil {
		c.collisions[level] = collision
	}
	return collision, err
}

func (c *catalogue) key(entity *Entity) entityKey {
	c.list(entity.Layer.Level)
	return c.keys[entity]
}

// entity returns nil if the level no longer has it.
func (c *catalogue) entity(from origin) *Entity {
	if from.level == nil {
		return nil
	}
	return c.list(from.level)[from.entity]
}

func (c *catalogue) list(level *Level) map[entityKey]*Entity {
	if listed := c.entities[level]; listed != nil {
		return listed
	}
	entities, err := level.Entities()
	if err != nil {
		return nil
	}
	listed, counts := map[entityKey]*Entity{}, map[string]int{}
	for _, entity := range entities {
		name := cmp.Or(entity.IID, entity.Name)
		key := entityKey{name, counts[name]}
		listed[key], c.keys[entity] = entity, key
		counts[name]++
	}
	c.entities[level] = listed
	return listed
}

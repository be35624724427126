// bulkhit's sides for scenes, and for shape against shape.
#include "sides/our_api.h"
#include "sides/ours.h"

namespace bench {
namespace {

bh_poses_f32 poses_of(const Frame &frame, bool turns = true) {
    auto poses = queries_of<bh_poses_f32>(frame.x.data(), frame.y.data(), frame.size());
    if (turns) {
        poses.cos.data = frame.cos.data();
        poses.sin.data = frame.sin.data();
    }
    return poses;
}

class ScenePlayer : public Player {
  public:
    ScenePlayer(const Film &played, size_t age, bool refilled)
        : Player(played), are_discs(film.crowd.radius > 0),
          polygons(prepare_polygons<float>(film.crowd.shapes, film.crowd.radius)),
          query(4 * film.crowd.size()), shape(query.size()) {
        for (Column<float> &column : values)
            column.resize(query.size());
        fill(film.crowd.at(refilled ? age : 0));
        for (size_t old = 1; !refilled && old <= age; old++)
            move(film.crowd.at(old));
    }

    std::optional<Hits> hits() const override {
        if (film.task == Task::fill || film.task == Task::move)
            return std::nullopt;
        Hits found;
        for (size_t i = 0; i < count; i++)
            found.emplace_back(query[i], shape[i]);
        return found;
    }

  private:
    void play(const Frame &frame) override {
        if (film.task == Task::fill)
            fill(frame);
        else if (film.task != Task::search)
            move(frame);
        if (film.task == Task::pairs)
            find_pairs();
        else if (film.task == Task::circles || film.task == Task::search)
            find_contacts();
    }

    void fill(const Frame &frame) {
        bh_scene_f32 *created = nullptr;
        scene.reset();
        checked(bh_scene_create_f32, polygons.get(), frame.size(), &created, nullptr);
        scene.reset(created);
        const bh_poses_f32 poses = poses_of(frame, !are_discs);
        bh_shapes_f32 bodies{};
        bodies.polygons = polygons.get();
        bodies.repeat = are_discs;
        bodies.poses = &poses;
        checked(bh_scene_add_f32, created, &bodies, nullptr, nullptr);
    }

    void move(const Frame &frame) {
        const bh_poses_f32 poses = poses_of(frame, !are_discs);
        const bh_indices movers = view_of(film.movers);
        checked(bh_scene_move_f32, scene.get(), movers.count ? &movers : nullptr, &poses, nullptr);
    }

    bh_hit_list_f32 empty_list() {
        bh_hit_list_f32 list{};
        list.capacity = query.size();
        list.query = query.data();
        list.shape = shape.data();
        return list;
    }

    void take(bh_status status, const bh_hit_list_f32 &list) {
        if (status != BH_OK)
            throw std::runtime_error("the hits do not fit their list");
        count = list.count;
    }

    void find_contacts() {
        auto circles = queries_of<bh_circles_f32>(film.x.data(), film.y.data(), film.x.size());
        circles.radius.data = film.radius.data();
        bh_hit_list_f32 list = empty_list();
        list.contacts = {values[0].data(), values[1].data(), values[2].data(), values[3].data(),
                         values[4].data()};
        take(checked(bh_collide_all_f32, bh_scene_index_f32(scene.get()), &circles, &list, nullptr),
             list);
    }

    // The grid for discs gives only the pairs, and Box2D a depth and a normal as well.
    void find_pairs() {
        bh_hit_list_f32 list = empty_list();
        if (!are_discs)
            list.contacts = {values[0].data(), values[1].data(), values[2].data(), nullptr,
                             nullptr};
        take(checked(bh_overlap_self_f32, bh_scene_index_f32(scene.get()), nullptr, &list, nullptr),
             list);
    }

    bool are_discs;
    Owned<bh_polygons_f32> polygons;
    Owned<bh_scene_f32> scene{nullptr, bh_scene_destroy_f32};
    Column<int64_t> query, shape;
    std::array<Column<float>, 5> values;
    size_t count = 0;
};

class Overlaps : public Side {
  public:
    explicit Overlaps(const ShapePairs &given)
        : Side(given.shapes.size()), pairs(given), shapes(prepare_polygons<float>(pairs.shapes)),
          queries(prepare_polygons<float>(pairs.queries)), depth(items), normal_x(items),
          normal_y(items) {}

    void run() override {
        const bh_poses_f32 poses[] = {poses_of(pairs.shape_poses), poses_of(pairs.query_poses)};
        bh_shapes_f32 views[2] = {};
        for (size_t k = 0; k < 2; k++) {
            views[k].polygons = (k ? queries : shapes).get();
            views[k].poses = &poses[k];
        }
        bh_hits_f32 out{};
        out.contacts = {depth.data(), normal_x.data(), normal_y.data(), nullptr, nullptr};
        checked(bh_overlap_f32, &views[0], &views[1], &out, nullptr);
    }

    std::optional<Hits> hits() const override { return hits_from_fractions(depth); }

  private:
    const ShapePairs &pairs;
    Owned<bh_polygons_f32> shapes, queries;
    Column<float> depth, normal_x, normal_y;
};

} // namespace

PlayerPointer our_scene(const Film &film) { return std::make_unique<ScenePlayer>(film, 0, false); }

PlayerPointer our_aged_scene(const Film &film, size_t age, bool refilled) {
    return std::make_unique<ScenePlayer>(film, age, refilled);
}

SidePointer our_overlaps(const ShapePairs &pairs) { return std::make_unique<Overlaps>(pairs); }

} // namespace bench

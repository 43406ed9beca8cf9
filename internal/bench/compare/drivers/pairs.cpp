// Benchmarks Debian's builds of Bullet, FCL and CGAL on one scene: pairs SCENE.aabbs [bullet|fcl|cgal]...
#include "scene.h"

#include <CGAL/Box_intersection_d/Box_with_info_d.h>
#include <CGAL/box_intersection_d.h>
#include <btBulletCollisionCommon.h>
#include <fcl/broadphase/detail/hierarchy_tree.h>
#include <fcl/math/bv/AABB.h>
#include <string>

struct Bullet {
  btDbvtBroadphase broadphase;
  btDefaultCollisionConfiguration config;
  btCollisionDispatcher dispatcher{&config};
  std::vector<btBroadphaseProxy*> proxies;
  static btVector3 toVector(const float* p) { return {p[0], p[1], p[2]}; }
  explicit Bullet(const Frame& f) {
    for (size_t i = 0; i < f.size(); i++)
      proxies.push_back(broadphase.createProxy(toVector(f[i].lo), toVector(f[i].hi), BOX_SHAPE_PROXYTYPE, (void*)i, 1, 1, &dispatcher));
    broadphase.optimize();
  }
  void updateAndFindPairs(const Frame& f, const std::vector<int>& movedIds, Pairs& out) {
    for (int i : movedIds) broadphase.setAabb(proxies[i], toVector(f[i].lo), toVector(f[i].hi), &dispatcher);
    broadphase.calculateOverlappingPairs(&dispatcher);
    auto& cached = broadphase.getOverlappingPairCache()->getOverlappingPairArray();
    for (int k = 0; k < cached.size(); k++) {  // the cache holds pairs of fat AABBs
      int a = (size_t)cached[k].m_pProxy0->m_clientObject, b = (size_t)cached[k].m_pProxy1->m_clientObject;
      if (boxesOverlap(f[a], f[b])) out.emplace_back(a, b);
    }
  }
};

// Fcl updates FCL's dynamic AABB tree as FCL's manager does: set the leaf bounds, refit, rebalance incrementally.
struct Fcl {
  using Tree = fcl::detail::HierarchyTree<fcl::AABB<float>>;
  using Node = Tree::NodeType;
  Tree tree;
  std::vector<Node*> leaves;
  static fcl::AABB<float> toAabb(const Box& b) { return {{b.lo[0], b.lo[1], b.lo[2]}, {b.hi[0], b.hi[1], b.hi[2]}}; }
  explicit Fcl(const Frame& f) {
    for (size_t i = 0; i < f.size(); i++) {
      leaves.push_back(new Node);
      leaves[i]->bv = toAabb(f[i]);
      leaves[i]->data = (void*)i;
    }
    auto order = leaves;
    tree.init(order, 0);
  }
  void collideSubtrees(Node* a, Node* b, Pairs& out) {
    if (!a->bv.overlap(b->bv)) return;
    if (a->isLeaf() && b->isLeaf()) out.emplace_back((size_t)a->data, (size_t)b->data);
    else if (b->isLeaf() || (!a->isLeaf() && a->bv.size() > b->bv.size())) collideSubtrees(a->children[0], b, out), collideSubtrees(a->children[1], b, out);
    else collideSubtrees(a, b->children[0], out), collideSubtrees(a, b->children[1], out);
  }
  void collideWithinSubtree(Node* n, Pairs& out) {
    if (n->isLeaf()) return;
    collideWithinSubtree(n->children[0], out), collideWithinSubtree(n->children[1], out), collideSubtrees(n->children[0], n->children[1], out);
  }
  void updateAndFindPairs(const Frame& f, const std::vector<int>& movedIds, Pairs& out) {
    for (int i : movedIds) leaves[i]->bv = toAabb(f[i]);
    tree.refit();
    tree.balanceIncremental(10);
    collideWithinSubtree(tree.getRoot(), out);
  }
};

struct Cgal {
  using IndexedBox = CGAL::Box_intersection_d::Box_with_info_d<float, 3, int>;
  std::vector<IndexedBox> boxes;
  explicit Cgal(const Frame&) {}
  void updateAndFindPairs(const Frame& f, const std::vector<int>&, Pairs& out) {
    boxes.clear();
    for (size_t i = 0; i < f.size(); i++) boxes.emplace_back((float*)f[i].lo, (float*)f[i].hi, i);
    CGAL::box_self_intersection_d(boxes.begin(), boxes.end(), [&](const IndexedBox& a, const IndexedBox& b) { out.emplace_back(a.info(), b.info()); }, std::ptrdiff_t{500});
  }
};

int main(int argc, char** argv) {
  if (argc < 2) return fprintf(stderr, "usage: pairs SCENE.aabbs [bullet|fcl|cgal]...\n"), 2;
  auto frames = readScene(argv[1]);
  std::vector<std::string> names(argv + 2, argv + argc);
  if (names.empty()) names = {"bullet", "fcl", "cgal"};
  for (auto& name : names) {
    if (name == "bullet") measurePairs<Bullet>("bullet", frames);
    else if (name == "fcl") measurePairs<Fcl>("fcl", frames);
    else if (name == "cgal") measurePairs<Cgal>("cgal", frames);
    else return fprintf(stderr, "unknown library %s\n", name.c_str()), 2;
  }
}
